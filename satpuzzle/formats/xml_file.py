"""XML that cannot reach a file or the network: no DTD is fetched, and no entity can be declared."""

from html.entities import entitydefs
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from satpuzzle.errors import PuzzleError


def parsed(text: str) -> Element:
    parser = DefusedXMLParser()
    parser.entity.update(entitydefs)  # such as &copy;, which webpbn's DTD would declare
    try:
        parser.feed(text.lstrip())
        root: Element = parser.close()
    except ParseError as error:
        above = text[: len(text) - len(text.lstrip())].count("\n")
        raise PuzzleError("not valid XML", line=above + error.position[0]) from None
    except DefusedXmlException:
        raise PuzzleError("this XML declares entities, so it cannot be read") from None
    except (ValueError, LookupError):
        raise PuzzleError("this XML cannot be read") from None
    return root
