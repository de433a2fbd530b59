from common.models.incident import Incident
from common.models.lease import Lease

__all__ = ["Incident", "Lease"]
