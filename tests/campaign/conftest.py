import shutil

import pytest
from campaign_books import start_campaign


@pytest.fixture(scope="session")
def template_directory(tmp_path_factory):
    """Has a started campaign for each system, which a test copies."""
    directory = tmp_path_factory.mktemp("campaigns")
    for system in ("token", "plebeian"):
        start_campaign(directory / system, system)
    return directory


@pytest.fixture
def token_campaign(template_directory, tmp_path):
    return shutil.copytree(template_directory / "token", tmp_path / "token")


@pytest.fixture
def plebeian_campaign(template_directory, tmp_path):
    return shutil.copytree(template_directory / "plebeian", tmp_path / "plebeian")
