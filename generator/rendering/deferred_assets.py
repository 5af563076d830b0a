"""The files of a render job, some of which are produced only when they are first read."""

from collections.abc import Callable, Container, Iterator, Mapping


class DeferredAssets(Mapping[str, bytes]):
    """File contents by asset name. Each read of a name in `loaders` calls its loader, which should cache."""

    def __init__(
        self, ready_files: Mapping[str, bytes], loaders: Mapping[str, Callable[[], bytes]] | None = None
    ) -> None:
        self.ready_files, self.loaders = ready_files, loaders or {}

    def select_assets(self, asset_names: Container[str]) -> DeferredAssets:
        return DeferredAssets(
            {name: content for name, content in self.ready_files.items() if name in asset_names},
            {name: loader for name, loader in self.loaders.items() if name in asset_names},
        )

    def load_deferred_files(self) -> dict[str, bytes]:
        return {asset_name: load_content() for asset_name, load_content in self.loaders.items()}

    def __getitem__(self, asset_name: str) -> bytes:
        return self.loaders[asset_name]() if asset_name in self.loaders else self.ready_files[asset_name]

    def __contains__(self, asset_name: object) -> bool:
        return asset_name in self.ready_files or asset_name in self.loaders

    def __iter__(self) -> Iterator[str]:
        return iter([*self.ready_files, *self.loaders])

    def __len__(self) -> int:
        return len(self.ready_files) + len(self.loaders)
