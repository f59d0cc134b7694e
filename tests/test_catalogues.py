"""Each language has every sentence, with the same parameters and all its plural forms."""

import pytest
from babel.messages import Catalog

from atoll.language import CATALOGUES
from tools import catalogues


@pytest.mark.parametrize("code", catalogues.TRANSLATED)
def test_a_catalogue_is_complete_and_compiled(code):
    """`python -m tools.catalogues` makes room for new sentences, and compiles."""
    catalogue = catalogues.read(code)
    assert catalogues.faults(catalogue) == []
    assert (CATALOGUES / f"{code}.mo").read_bytes() == catalogues.compiled(catalogue)


def test_what_is_missing_stale_or_short_of_a_parameter_or_a_form_is_found():
    catalogue = Catalog("pl")
    catalogue.add("Said nowhere", "Nigdzie")
    catalogue.add("You beat {name}", "Wygrywasz z {nazwa}")
    catalogue.add(("{count} point", "{count} points"), ("{count} punkt", "{count} punkty", ""))
    assert set(catalogues.faults(catalogue)) >= {
        "pl: stale: 'Said nowhere'",
        "pl: wrong parameters: 'You beat {name}'",
        "pl: missing: '{count} point'",
        "pl: missing: 'Withdraw'",
    }
