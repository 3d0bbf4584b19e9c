"""The wording that a participant agrees to: the researcher's, and what Facetry must add to it."""

import hashlib
from functools import lru_cache
from urllib.parse import urlsplit

from django.db.models import Q

from collection.models import Photo, State
from studies.models import Consent, Study

RECORDED = (
    "What is recorded: the pages that you open in this study, what you click and search for, when you do so, how long "
    "this tab is hidden during a task, and your answers. Your IP address is not stored. If you came from a recruitment "
    "platform, your id there is kept apart from these data. A cookie remembers where you are in the study."
)
WITHDRAWING = (
    "Taking part is voluntary. You can withdraw with the link on every page of the study, also after finishing. That "
    "deletes all that this site has recorded about you."
)
REMOTE = (
    "Pictures come from other sites, such as {host}. Your browser fetches them from there, so those sites can see "
    "your IP address and which pictures you load."
)


def wording_of(study: Study) -> str:
    host = _remote_host(State.read().facts_stamp)
    parts = [study.consent_text.strip(), RECORDED, REMOTE.format(host=host) if host else "", WITHDRAWING]
    return "\n\n".join(filter(None, parts))


def fingerprint(wording: str) -> str:
    return hashlib.sha256(wording.encode()).hexdigest()


def version_of(study: Study, wording: str) -> Consent:
    """Return the wording's version, which is new if nobody has agreed to it yet. The caller holds the study."""
    known = study.consents.filter(text=wording).first()
    return known or study.consents.create(version=study.consents.count() + 1, text=wording)


@lru_cache(maxsize=1)
def _remote_host(facts_stamp: str) -> str:
    remote = Photo.objects.current().filter(Q(image__istartswith="http://") | Q(image__istartswith="https://"))
    address = remote.order_by("pk").values_list("image", flat=True).first()
    try:
        return (urlsplit(address).hostname or address) if address else ""
    except ValueError:
        return str(address)
