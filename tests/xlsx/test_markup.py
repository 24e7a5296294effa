"""A part that is read and written means what it did, as lxml reads both."""

import pytest
from lxml import etree

from xlhyper.xlsx import markup

PARTS = {
    "a prefix that no tag uses": '<a xmlns="m" xmlns:mc="c" xmlns:x14ac="u" mc:Ignorable="x14ac"><b/></a>',
    "a prefix on every tag": '<x:a xmlns:x="m"><x:b r="1">text</x:b></x:a>',
    "a prefix declared inside": '<a xmlns="m"><ext xmlns:x14="u" uri="1"><x14:b/></ext></a>',
    "one prefix for two namespaces": '<a xmlns="m"><p:b xmlns:p="1"/><p:b xmlns:p="2"><p:c p:d="3"/></p:b></a>',
    "another default inside": '<a xmlns="m"><b xmlns="n"><c/></b><d/></a>',
    "no namespace inside": '<a xmlns="m"><b xmlns=""><c/></b><d/></a>',
    "awkward text": '<a xmlns="m" t="1&#10;2&#13; /&gt;"><t xml:space="preserve"> 1&#13;\n&amp; /&gt; 遊🂡</t></a>',
}


def meaning(content):
    return [(each.tag, dict(each.attrib), each.text, each.tail) for each in etree.fromstring(content).iter()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("part", PARTS.values(), ids=PARTS)
def test_a_part_keeps_its_meaning_and_its_roots_prefixes(part, encoding):
    before = part.encode(encoding)
    after = markup.written(*markup.parse(before))
    assert meaning(after) == meaning(before)
    assert all(f"xmlns:{prefix}=".encode() in after for prefix in etree.fromstring(before).nsmap if prefix)
