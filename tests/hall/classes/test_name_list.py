"""A class list gives the same names, however it was copied or typed."""

import pytest

from atoll.games.refusal import Refusal
from atoll.hall.classes.name_list import LONGEST_LIST, read_names

NAMES = ["Ann Lee", "Zoë O'Ray", "Cy Núñez"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë O'Ray\nCy Núñez",
        "\ufeffName\r\n\r\n Ann\xa0Lee \r\nZoe\u0308  O'Ray\r\nCy Núñez\r\n\r\n",
        "Ann\tLee\t7B\rZoë\tO'Ray\t7B\rCy\tNúñez\t7B\r",
        "1. Ann Lee\n2) Zoë O'Ray\n- Cy Núñez\n",
        "Ann Lee, Zoë O'Ray, Cy Núñez",
        "1\tAnn Lee\tRed\ta@x.org\n2\tZoë O'Ray\tBlue\tz@x.org\n3\tCy Núñez\tRed\t\n",
        "Class 7B\t\t\n\t\t\nNo.\tSurname\tFirst name\n1\tLee\tAnn\n2\tO'Ray\tZoë\n3\tNúñez\tCy\n",
        'sep=;\nName;Vorname;Note\nLee;Ann;1,5\nO\'Ray;Zoë;"gut\nso"\nNúñez;Cy;2\nSumme;;3\n',
        'Student name,Form\n"Ann Lee",7B\nZoë O\'Ray,7B\nStudent name,Form\nCy Núñez,7B\n',
    ],
)
def test_the_names_are_found(text):
    assert read_names(text).names == NAMES


def test_a_comma_within_a_name_parts_nothing():
    assert read_names("Lee, Ann\nRay, Bob").names == ["Lee, Ann", "Ray, Bob"]


def test_a_stray_quote_swallows_no_pupil():
    assert read_names('"Ann\nBob\nCy').names == ['"Ann', "Bob", "Cy"]


def test_the_organiser_can_choose_columns_and_is_told_what_was_left_out():
    found = read_names("Year 7\nFirst name\tSurname\nAnn\tLee\n\tRay\n", columns=[0])
    assert found.names == ["Ann"]
    assert found.columns == [(0, "First name", True), (1, "Surname", False)]
    assert found.left_out == ["Year 7", "First name Surname", "Ray"]


def test_nothing_and_too_much():
    assert read_names(" \n\t\n").names == []
    with pytest.raises(Refusal, match="too long"):
        read_names("a" * (LONGEST_LIST + 1))
