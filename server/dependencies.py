"""Tells the build what to install. No marker can say "not on musl", where numba has no wheel."""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        is_musl = any(tag.startswith("musllinux") for tag in platform_tags())
        engine = [] if is_musl else self.config["unless-musl"]
        metadata["dependencies"] = [*self.config["dependencies"], *engine]
