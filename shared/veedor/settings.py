"""Settings, read from the environment."""

from pathlib import Path

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from veedor.errors import BadInput


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="VEEDOR_", env_ignore_empty=True, frozen=True)

    home: Path = Path("~/.veedor")
    judge_api_key: SecretStr | None = None
    judge_timeout: float = Field(default=180, gt=0)
    """Seconds to wait for one reply."""

    @property
    def judge_key(self) -> str | None:
        return self.judge_api_key.get_secret_value() if self.judge_api_key else None


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"VEEDOR_{str(first['loc'][0]).upper()}: {first['msg']}") from None
