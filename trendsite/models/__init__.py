from trendsite.models.post import Delivery, Subscription
from trendsite.models.watches import Alert, Sighting, Watch

__all__ = ["Alert", "Delivery", "Sighting", "Subscription", "Watch"]
from trendsite.models.saves import Appeal, Save

__all__ = ["Appeal", "Save"]
