"""Lets admins add people by name and role. People choose their own passwords."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import admin as _django_admin  # noqa: F401 (registers what is replaced here)
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from trendsite.accounts import names, passwords
from trendsite.accounts.roles import Role, assign, role_of

admin.site.unregister([Group, User])


class PersonForm(forms.ModelForm):
    role = forms.ChoiceField(
        label=_("Role"),
        choices=Role.choices,
        initial=Role.READER,
        widget=forms.RadioSelect,
        help_text=_(
            "Readers read, save and watch. Editors also shape stories, correct categories, rename "
            "topics and themes, and edit stop words and aliases. Admins also manage people, "
            "sources and blocks."
        ),
    )

    class Meta:
        field_classes = {"username": UsernameField}
        help_texts = {"is_active": _("Untick to shut the person out without deleting anything.")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["role"] = role_of(self.instance)

    def clean_username(self) -> str:
        names.check_name(self.cleaned_data["username"], self.instance)
        return self.cleaned_data["username"]


@admin.register(User)
class PersonAdmin(admin.ModelAdmin):
    form = PersonForm
    fields = ["username", "email", "role", "is_active"]
    list_display = ["username", "email", "role_name", "is_active", "last_login"]
    search_fields = ["username", "email"]
    ordering = ["username"]
    actions = ["give_password_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    @admin.display(description=_("Role"))
    def role_name(self, user: User) -> str:
        return str(role_of(user).label)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        class Form(super().get_form(request, obj, change, **options)):  # type: ignore[misc]
            def __init__(self, *args: Any, **options: Any) -> None:
                super().__init__(*args, **options)
                # No admin can step down unaided, so one always remains.
                self.fields["role"].disabled = obj == request.user
                self.fields["is_active"].disabled = obj == request.user

        return Form

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Names the people alone: what they save and watch is private, even from admins."""
        refused = {str(user) for user in objs if user == request.user}
        return (
            [str(user) for user in objs],
            {User._meta.verbose_name_plural: len(objs)},
            refused,
            [],
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            # Not an unusable one, for which Django would refuse a reset.
            obj.set_password(get_random_string(50))
        obj.save()
        assign(obj, Role(form.cleaned_data["role"]))
        if not change:
            self._give_password_link(request, obj)

    @admin.action(description=_("Give a link to choose a new password"), permissions=["change"])
    def give_password_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            self._give_password_link(request, user)

    def _give_password_link(self, request: HttpRequest, user: User) -> None:
        if not user.is_active:
            messages.warning(request, _("%s is not active, and gets no link.") % user)
            return
        if settings.EMAIL_URL and user.email:
            try:
                passwords.mail_password_link(user)
            except OSError as error:
                messages.warning(request, _("The mail was not sent: %s") % error)
            else:
                messages.info(request, _("A link to choose a password went to %s.") % user.email)
                return
        text = _("Pass this link to {name}, to choose a password within three days: {link}")
        link = format_html("<code>{}</code>", passwords.password_link(user))
        messages.info(request, format_html(str(text), name=user.get_username(), link=link))
