from django.contrib.auth import views as auth
from django.urls import path

from trendsite.accounts import tokens, views

urlpatterns = [
    path("sign-in/", auth.LoginView.as_view(), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("account/", views.account_page, name="account"),
    path("account/password/", views.ChangePassword.as_view(), name="password_change"),
    path("account/tokens/", tokens.tokens_page, name="tokens"),
    # The admin's own sign-in form links to the page of this name.
    path("password/", views.forgotten_page, name="admin_password_reset"),
    path(
        "password/<uidb64>/<token>/", views.ChoosePassword.as_view(), name="password_reset_confirm"
    ),
]
