"""Host patterns, as in `hosts:` and `-l`."""

import fnmatch
import re

from provisioner.errors import InputError, did_you_mean
from provisioner.inventory.model import LOCAL_NAMES, Inventory


def terms_of(pattern: str, inventory: Inventory) -> list[str]:
    if pattern in inventory.hosts:
        return [pattern]
    terms = pattern.split(",") if "," in pattern else re.findall(r"(?:[^\s:\[]|\[[^\]]*\])+", pattern)
    return [term.strip() for term in terms if term.strip()]


def names_matching(term: str, names: list[str]) -> list[str]:
    try:
        expression = re.compile(term[1:] if term.startswith("~") else fnmatch.translate(term))
    except re.error as error:
        raise InputError(f"'{term}' is not a regular expression: {error}") from None
    return list(filter(expression.match, names))


def hosts_of(term: str, inventory: Inventory) -> list[str]:
    subscript = re.fullmatch(r"(.+)\[(-?\d+)?(:)?(\d+)?\]", term)
    if subscript and not term.startswith("~"):
        group, start, colon, end = subscript.groups()
        first = int(start or 0)
        last = int(end or -1) if colon else first
        return hosts_of(group, inventory)[first : last + 1 or None]
    if term in inventory.groups:
        return inventory.groups[term]
    if term in inventory.hosts or term in LOCAL_NAMES:
        return [term]
    groups = names_matching(term, list(inventory.groups))
    found = [host for group in groups for host in inventory.groups[group]] + names_matching(term, list(inventory.hosts))
    if not found:
        raise InputError(
            f"'{term}' matches no host or group", fix=did_you_mean(term, [*inventory.groups, *inventory.hosts])
        )
    return found


def select(pattern: str, inventory: Inventory) -> list[str]:
    """The union of the plain terms, within each `&term`, without each `!term`."""
    terms = terms_of(pattern, inventory)
    plain = [term for term in terms if term[0] not in "&!"]
    if terms and not plain:
        plain = ["all"]
    chosen = list(dict.fromkeys(host for term in plain for host in hosts_of(term, inventory)))
    for term in (term for term in terms if term[0] in "&!"):
        named = set(hosts_of(term[1:], inventory))
        chosen = [host for host in chosen if (host in named) == (term[0] == "&")]
    if not chosen:
        raise InputError(f"the pattern '{pattern}' matches no host")
    return chosen
