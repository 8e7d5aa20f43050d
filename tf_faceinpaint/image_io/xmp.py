"""XMP packets: what is removed from them, and the marks that a written file gets."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lxml import etree

NAMESPACES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "xmpNote": "http://ns.adobe.com/xmp/note/",
    "stEvt": "http://ns.adobe.com/xap/1.0/sType/ResourceEvent#",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
}
SOURCE_TYPE = "http://cv.iptc.org/newscodes/digitalsourcetype/compositeWithTrainedAlgorithmicMedia"
SOFTWARE_AGENT = "tf_faceinpaint"
PACKET_START = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>'.encode()
PACKET_END = b'<?xpacket end="w"?>'

#: These hold or point to depth maps, gain maps, motion clips and originals, which show the unedited face.
AUXILIARY_IMAGE_NAMESPACES = re.compile(
    r"ns\.google\.com/photos/(1\.0/(image|depthmap|audio|camera|container)|dd)/"
    r"|ns\.adobe\.com/hdr-gain-map/|ns\.apple\.com/HDRGainMap/"
)
#: Previews, lists of other documents, and descriptions of the source file's layout.
STALE_PROPERTIES = ("Thumbnails", "PageInfo", "DocumentAncestors", "HasExtendedXMP", "Orientation", "MakerNote")
LOCATION_NAME = re.compile("gps|latitude|longitude|altitude|serialn", re.IGNORECASE)
#: The start of a JPEG, PNG or WebP file in base64.
EMBEDDED_IMAGE = re.compile("(?:/9j/|iVBORw0KGgo|UklGR)[A-Za-z0-9+/]{40}")
INVALID_XML_CHARACTERS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ARRAY_TYPES = {
    "dc:creator": "rdf:Seq",
    "dc:subject": "rdf:Bag",
    **dict.fromkeys(("dc:title", "dc:description", "dc:rights", "exif:UserComment"), "rdf:Alt"),
}
XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

Element = Any  # lxml ships no type annotations.


def expand_name(name: str) -> str:
    """Returns `prefix:local` as `{uri}local`."""
    prefix, _, local_name = name.partition(":")
    return f"{{{NAMESPACES[prefix]}}}{local_name}"


def append_element(parent: Element, name: str) -> Element:
    """Appends and returns an element named `prefix:local`."""
    prefix = name.partition(":")[0]
    return etree.SubElement(parent, expand_name(name), nsmap={prefix: NAMESPACES[prefix]})


def append_property(root: Element, name: str) -> Element:
    """Appends and returns an empty top-level property."""
    description = append_element(root[0], "rdf:Description")
    description.set(expand_name("rdf:about"), "")
    return append_element(description, name)


def parse_xmp(packets: Sequence[bytes]) -> Element:
    """Returns an `x:xmpmeta` element with the readable descriptions of all `packets`."""
    root = etree.Element(expand_name("x:xmpmeta"), nsmap={"x": NAMESPACES["x"]})
    rdf = append_element(root, "rdf:RDF")
    parser = etree.XMLParser(recover=True, resolve_entities=False, remove_comments=True, remove_pis=True)
    for packet in packets:
        try:
            document = etree.fromstring(packet, parser)
        except etree.XMLSyntaxError:
            continue
        if document is not None:
            etree.strip_elements(document, etree.Entity, with_tail=False)
            rdf.extend(document.xpath("//rdf:RDF/rdf:Description", namespaces=NAMESPACES))
    return root


def remove_properties(root: Element, should_remove: Callable[[str, str], object]) -> None:
    """Removes each element and attribute, at any depth, for which `should_remove(expanded name, text)` is true."""
    for element in list(root.iterdescendants()):
        for name, value in element.items():
            if should_remove(name, value):
                del element.attrib[name]
        if should_remove(element.tag, element.text or ""):
            element.getparent().remove(element)


def is_stale_property(name: str, text: str) -> bool:
    """Whether a property describes the source file's layout, or may show the unedited pixels."""
    namespace, separator, local_name = name.rpartition("}")
    has_undeclared_prefix = not separator and ":" in name
    if has_undeclared_prefix or local_name in STALE_PROPERTIES:
        return True
    return bool(AUXILIARY_IMAGE_NAMESPACES.search(namespace) or EMBEDDED_IMAGE.search(text))


def add_missing_property(root: Element, name: str, values: Sequence[str]) -> None:
    """Sets the property `name` to `values`, unless `root` has it already."""
    if root.xpath(f"*/*/{name} | */*/@{name}", namespaces=NAMESPACES):
        return
    texts = [INVALID_XML_CHARACTERS.sub("", value) for value in values]
    element = append_property(root, name)
    if name not in ARRAY_TYPES:
        element.text = texts[0]
        return
    array = append_element(element, ARRAY_TYPES[name])
    if ARRAY_TYPES[name] == "rdf:Alt":
        item = append_element(array, "rdf:li")
        item.set(XML_LANGUAGE, "x-default")
        item.text = "\n".join(texts)
        return
    for text in texts:
        append_element(array, "rdf:li").text = text


def append_history_event(root: Element) -> None:
    """Records in `xmpMM:History` that this package saved the file."""
    history = root.find("*/*/xmpMM:History/rdf:Seq", NAMESPACES)
    if history is None:
        history = append_element(append_property(root, "xmpMM:History"), "rdf:Seq")
    event = append_element(history, "rdf:li")
    event.set(expand_name("rdf:parseType"), "Resource")
    append_element(event, "stEvt:action").text = "saved"
    append_element(event, "stEvt:softwareAgent").text = SOFTWARE_AGENT


def is_last_saved_by_package(packets: Sequence[bytes]) -> bool:
    """Whether the last event in the history of `packets` is this package's.

    IPTC's digital source type cannot tell: other editors write it into files that are their users' originals.
    """
    last_event = "(*/*/xmpMM:History/rdf:Seq/rdf:li)[last()]"
    query = f"string({last_event}/stEvt:softwareAgent | {last_event}/@stEvt:softwareAgent)"
    return bool(parse_xmp(packets).xpath(query, namespaces=NAMESPACES) == SOFTWARE_AGENT)


def serialize_xmp(root: Element) -> bytes:
    """Returns `root` as a UTF-8 packet."""
    return PACKET_START + bytes(etree.tostring(root, encoding="utf-8")) + PACKET_END


def build_xmp(
    packets: Sequence[bytes] = (),
    properties: Mapping[str, Sequence[str]] | None = None,
    *,
    is_generated: bool,
    keep_location: bool = False,
) -> bytes:
    """Returns the XMP packet of a file to be written.

    Args:
        packets: The source's packets.
        properties: Values by `prefix:name`, for properties that `packets` may lack.
        is_generated: Whether to set IPTC's digital source type for generated content.
        keep_location: Whether to keep GPS coordinates and serial numbers.
    """
    root = parse_xmp(packets)
    remove_properties(root, is_stale_property)
    if not keep_location:
        remove_properties(root, lambda name, _: LOCATION_NAME.search(name.rpartition("}")[2]))
    for name, values in (properties or {}).items():
        add_missing_property(root, name, values)
    if is_generated:
        remove_properties(root, lambda name, _: name == expand_name("Iptc4xmpExt:DigitalSourceType"))
        add_missing_property(root, "Iptc4xmpExt:DigitalSourceType", [SOURCE_TYPE])
    append_history_event(root)
    etree.cleanup_namespaces(root)
    return serialize_xmp(root)


def compute_extension_id(extension: bytes) -> str:
    """Returns the identifier that links a JPEG's standard packet to its extended XMP `extension`."""
    return hashlib.md5(extension, usedforsecurity=False).hexdigest().upper()


def split_xmp(packet: bytes, max_size: int) -> tuple[bytes, bytes]:
    """Returns a standard packet of at most `max_size` bytes, and the extended XMP with the rest, which may be empty."""
    if len(packet) <= max_size:
        return packet, b""
    root = parse_xmp([packet])
    extension_root = parse_xmp([])
    descriptions = sorted(root[0], key=lambda description: len(etree.tostring(description)))
    link = append_property(root, "xmpNote:HasExtendedXMP")
    link.text = compute_extension_id(b"")  # A placeholder of the final length.
    while len(serialize_xmp(root)) > max_size:
        extension_root[0].append(descriptions.pop())
    extension = etree.tostring(extension_root, encoding="utf-8")
    link.text = compute_extension_id(extension)
    return serialize_xmp(root), extension
