from trendsite.models.post import Delivery, Subscription
from trendsite.models.reports import SavedReport
from trendsite.models.saves import AdjustedMixture, Save
from trendsite.models.tokens import ApiToken
from trendsite.models.watches import Alert, Sighting, Watch

__all__ = [
    "AdjustedMixture",
    "Alert",
    "ApiToken",
    "Delivery",
    "Save",
    "SavedReport",
    "Sighting",
    "Subscription",
    "Watch",
]
