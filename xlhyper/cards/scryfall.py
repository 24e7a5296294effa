"""Asking Scryfall for cards, within its rules. Only names from its own catalog are sent, never a user's words."""

import http.client
import json
import os
import queue
import ssl
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, inf
from typing import Any

from xlhyper.cards import certificates
from xlhyper.cards.matcher import Matcher
from xlhyper.cards.printed import Printed, read_printed
from xlhyper.version import __version__

Progress = Callable[[str], None]

TIME_LIMIT = 6  # seconds

_BATCH = 75
_PAUSE = 0.5  # seconds between requests
_BLOCK = 30  # seconds after a refusal that gives no time
_PATIENCE = 60  # the most seconds that we wait
_BUSY = 429
_LARGEST_REPLY = 20 * 1024 * 1024
_HEADERS = {
    "User-Agent": f"xlhyper/{__version__}",
    "Accept": "application/json",
    "Content-Type": "application/json",
}

# By server, when it may next be asked. Every look-up shares this, since the pause holds between them too.
_not_before: dict[str, float] = {}
_one_at_a_time = threading.Lock()


class Unavailable(Exception):
    """Scryfall gave no usable answer. The message goes on from "Scryfall"."""

    def __init__(self, trouble: str, remedy: str = "Try again later") -> None:
        super().__init__(trouble)
        self.remedy = remedy


@dataclass
class Scryfall:
    """A client for the catalog of names, and for the cards that have them."""

    url: str | None = None
    timeout: float = TIME_LIMIT
    deadline: float = inf
    """When all of its requests must be over, by the monotonic clock."""
    sleep: Callable[[float], None] = time.sleep

    def catalog(self, progress: Progress) -> list[str]:
        """The name of every card, with two faces as "A // B"."""
        progress("Asking Scryfall for the names of all cards")
        names = [name for name in self._ask("catalog/card-names", None, progress) if isinstance(name, str)]
        if not names:
            raise Unavailable("did not answer with card data")
        return names

    def find(
        self, names: Sequence[str], catalog: Iterable[str], progress: Progress
    ) -> Iterator[tuple[str, Printed | None]]:
        """Each name with its card, or None for a miss. Raises Unavailable part-way if it must stop."""
        in_all = Matcher[Printed](names)
        real = [name for name in catalog if _is_wanted(name, in_all)]
        for first in range(0, len(names), _BATCH):
            batch = names[first : first + _BATCH]
            matcher = Matcher[Printed](batch)
            for card in self._cards([name for name in real if _is_wanted(name, matcher)], progress):
                matcher.offer(card)
            found = matcher.found
            yield from ((name, found.get(name)) for name in batch)

    def _cards(self, real_names: Sequence[str], progress: Progress) -> list[Printed]:
        """The cards of these names from the catalog. Scryfall finds "A // B" only by one of its faces."""
        cards = self._with_faces([_faces(name)[0] for name in real_names], progress)
        # A front face may be another card's whole name, as Bind is, and then only the back face can find it.
        arrived = {card.name for card in cards}
        backs = [face for name in real_names if name not in arrived for face in _faces(name)[1:2]]
        return cards + self._with_faces(backs, progress)

    def _with_faces(self, faces: Iterable[str], progress: Progress) -> list[Printed]:
        identifiers = [{"name": face} for face in dict.fromkeys(faces)]
        answers = []
        for first in range(0, len(identifiers), _BATCH):
            batch = identifiers[first : first + _BATCH]
            progress(f"Asking Scryfall for {len(batch)} of your cards")
            answers += self._ask("cards/collection", json.dumps({"identifiers": batch}).encode(), progress)
        return list(filter(None, map(read_printed, answers)))

    def _ask(self, path: str, body: bytes | None, progress: Progress) -> list[Any]:
        """The list that Scryfall answers with, under "data"."""
        status, reply = self._in_turn(path, body, progress)
        if status == _BUSY:  # one patient retry: pressing on risks a ban
            status, reply = self._in_turn(path, body, progress)
        if status == _BUSY:
            raise Unavailable("is refusing requests for now")
        if status != 200:
            raise Unavailable(f"answered with error {status}")
        try:
            data = json.loads(reply)["data"]
        except (ValueError, LookupError, TypeError, RecursionError):
            data = None
        if not isinstance(data, list):
            raise Unavailable("did not answer with card data")
        return data

    def _in_turn(self, path: str, body: bytes | None, progress: Progress) -> tuple[int, bytes]:
        """The status and the reply, once the pause after the last request is over."""
        server = (self.url or os.environ.get("XLHYPER_SCRYFALL_URL") or "https://api.scryfall.com").rstrip("/")
        with _one_at_a_time:
            self._wait_until(_not_before.get(server, -inf), progress)
            pause = _PAUSE
            try:
                status, retry_after, reply = self._in_time(f"{server}/{path}", body)
                if status == _BUSY:
                    pause = max(_PAUSE, retry_after)
            finally:
                _not_before[server] = time.monotonic() + pause
        return status, reply

    def _wait_until(self, moment: float, progress: Progress) -> None:
        wait = moment - time.monotonic()
        if wait > _PAUSE:
            if wait > min(_PATIENCE, self._time_left()):
                raise Unavailable("is refusing requests for now")
            progress(f"Scryfall is busy; waiting {ceil(wait)} seconds")
        if wait > 0:
            self.sleep(wait)

    def _time_left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def _in_time(self, url: str, body: bytes | None) -> tuple[int, int, bytes]:
        """The answer of `_send`, in time. A socket's time-out covers neither a name lookup nor a trickling reply."""
        outcome: queue.SimpleQueue[tuple[int, int, bytes] | Unavailable] = queue.SimpleQueue()
        threading.Thread(target=lambda: outcome.put(self._send(url, body)), daemon=True).start()
        try:
            answer = outcome.get(timeout=min(self.timeout, self._time_left()))
        except queue.Empty:
            raise Unavailable("did not answer in time") from None
        if isinstance(answer, Unavailable):
            raise answer
        return answer

    def _send(self, url: str, body: bytes | None) -> tuple[int, int, bytes] | Unavailable:
        """The status, the seconds to wait, and the reply."""
        try:
            request = urllib.request.Request(url, body, _HEADERS)
            with urllib.request.urlopen(request, timeout=self.timeout + 1, context=certificates.context()) as response:
                return response.status, 0, response.read(_LARGEST_REPLY)
        except urllib.error.HTTPError as error:
            with error:
                wait = error.headers.get("Retry-After", "")
                return error.code, int(wait) if wait.isdecimal() else _BLOCK, b""
        except (OSError, ValueError, http.client.HTTPException) as error:
            return _no_connection(error.reason if isinstance(error, urllib.error.URLError) else error)


def _no_connection(cause: object) -> Unavailable:
    if not isinstance(cause, ssl.SSLCertVerificationError):
        return Unavailable("could not be reached")
    reason = str(getattr(cause, "verify_message", None) or cause).strip().rstrip(".")
    return Unavailable(
        f"showed a certificate that this computer does not trust ({reason})",
        "Check the computer's date, and any proxy, antivirus or Wi-Fi sign-in page that stands between",
    )


def _faces(real_name: str) -> list[str]:
    return real_name.split(" // ")


def _is_wanted(real_name: str, matcher: Matcher[Printed]) -> bool:
    return any(map(matcher.wants, {real_name, *_faces(real_name)}))
