"""Our version, and those of the packages that we rely on."""

__version__ = "0.1.0"


def installed_version(distribution: str) -> str | None:
    from importlib import metadata  # slow to import

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None
