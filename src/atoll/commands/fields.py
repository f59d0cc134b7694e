"""What all commands are made of."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Number = Annotated[int, Field(ge=0, lt=2**31)]


Word = Annotated[str, Field(min_length=1, max_length=64, pattern=r"^[!-~]+$")]


Text = Annotated[str, Field(max_length=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Identified(Body):
    id: Word
    """Any word of the caller's that is new each time. A command sent again with it counts once."""
