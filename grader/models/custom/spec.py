"""The keys of an own model, as the author typed them. `build.own_model` gives them meaning."""

from pydantic import BaseModel, ConfigDict, Field


class OwnModelSpec(BaseModel):
    """A model given by `density` or by `probabilities`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    density: str | None = Field(
        None, description="The density or probability of one observation x: theta * x^(theta - 1)"
    )
    probabilities: list[str] | dict[str, str] | None = Field(
        None, description="The probabilities of the values 1, 2, 3, ..., or value to probability"
    )
    support: str | list[str] | None = Field(
        None, description="Where x lies: 0 < x < 1, x >= theta, x = 0, 1, 2, ... or x in {0, 1}"
    )
    parameters: str | list[str] = Field(
        description="Each parameter with its range: [theta > 0, mu, 0 < p < 1, p + q < 1]"
    )
    discrete: bool | None = Field(
        None, description="Whether x is a whole number. Default: worked out from the density"
    )
    estimate: str | dict[str, str] | None = Field(
        None, description="The MLE, needed only where the global maximum cannot be established"
    )
