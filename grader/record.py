"""The bases of what is stored in result.json, and of what people type."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Settings(BaseModel):
    """A table of a file that people type: an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
