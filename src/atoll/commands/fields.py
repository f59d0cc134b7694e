"""What all commands are made of."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Number = Annotated[int, Field(ge=0, lt=2**31)]


Word = Annotated[str, Field(min_length=1, max_length=64, pattern=r"^[!-~]+$")]


Text = Annotated[str, Field(max_length=1000)]


class Body(BaseModel):
    # With any limit on it, text is also checked for half a surrogate pair, which can't be stored.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, str_max_length=2**16)


class Identified(Body):
    id: Word
    """Any word of the caller's that is new each time. A command sent again with it counts once."""
