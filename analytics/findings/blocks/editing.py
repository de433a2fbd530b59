"""Adds, changes and lifts blocking rules, and logs who did so."""

from django.db import transaction

from analytics.findings.blocks import matches
from analytics.findings.blocks.stage import take_turn
from analytics.models import BlockChange, BlockRule


@transaction.atomic
def put(rule: BlockRule, who: str) -> BlockRule:
    """Adds or changes a rule. It holds for the whole archive from the moment this commits."""
    take_turn()
    before = BlockRule.objects.filter(pk=rule.pk).first()
    rule.articles = matches.in_archive(rule)
    rule.save()
    action = BlockChange.Action.CHANGED if before else BlockChange.Action.ADDED
    BlockChange.objects.create(
        who=who, action=action, rule=str(rule), before=str(before or ""), reason=rule.reason
    )
    return rule


@transaction.atomic
def always(rule: BlockRule, who: str) -> BlockRule:
    """Saves a rule, turning round any rule that says the opposite about the same thing."""
    twin = next(iter(matches.twins(rule)), None)
    if twin is None:
        return put(rule, who)
    if twin.allows == rule.allows:
        return twin
    twin.allows, twin.reason = rule.allows, rule.reason
    return put(twin, who)


@transaction.atomic
def lift(rule: BlockRule, who: str) -> None:
    BlockChange.objects.create(
        who=who, action=BlockChange.Action.REMOVED, rule=str(rule), reason=rule.reason
    )
    rule.delete()
