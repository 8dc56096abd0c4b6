import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from veedor.errors import BadInput, CheckFailed, OutsideFailure
from veedor.store.keyring import Keyring


@pytest.fixture
def keyring(tmp_path):
    return Keyring.create(tmp_path / "keys")


def another(keyring):
    return Keyring.open(keyring.folder.parent, keyring.folder.name)


def test_replicas_that_race_get_one_key_that_only_their_user_can_read(keyring):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: another(keyring).ensure("../ñ"), range(32)))
    assert keys == {keyring.read("../ñ")}
    (path,) = keyring.folder.iterdir()
    assert [stat.S_IMODE(p.stat().st_mode) for p in (path, keyring.folder)] == [0o600, 0o700]


def test_reading_makes_no_key(keyring):
    with pytest.raises(CheckFailed, match="lacks the key"):
        keyring.read("a").encrypt(b"x", b"text")
    assert list(keyring.folder.iterdir()) == []


def test_a_ciphertext_is_bound_to_its_key_owner_and_name(keyring):
    key = keyring.ensure("a")
    sealed = key.encrypt(b"x", b"text")
    assert key.decrypt(b"x", sealed) == b"text"
    assert key.encrypt(b"x", b"text") != sealed
    assert repr(key.secret) not in repr(key)
    for wrong, name, body in [
        (key, b"y", sealed),
        (key, b"x", sealed[:-1]),
        (key, b"x", b""),
        (replace(key, owner="b"), b"x", sealed),
        (replace(key, secret=keyring.ensure("b").secret), b"x", sealed),
    ]:
        with pytest.raises(CheckFailed, match="damaged"):
            wrong.decrypt(name, body)


def test_a_destroyed_key_is_overwritten_and_the_next_one_is_new(keyring):
    old = keyring.ensure("a")
    (path,) = keyring.folder.iterdir()
    kept = keyring.ensure("b")
    with path.open("rb", buffering=0) as blocks:
        assert old.secret in path.read_bytes()
        assert [another(keyring).destroy("a") for _ in range(2)] == [1, 1]
        assert set(blocks.read()) == {0}
    assert not keyring.read("a").opens(old.generation)
    new = keyring.ensure("a")
    assert (new.generation, new.secret == old.secret, keyring.read("b")) == (1, False, kept)


def test_what_a_later_key_wrote_shows_that_the_keyring_is_stale(keyring):
    with pytest.raises(CheckFailed, match="lacks the key"):
        keyring.ensure("a").opens(1)


@pytest.mark.parametrize("held", [b"", bytes(64), b"short"])
def test_a_damaged_key_is_not_replaced(keyring, held):
    keyring.ensure("a")
    (path,) = keyring.folder.iterdir()
    path.write_bytes(held)
    with pytest.raises(CheckFailed, match="damaged"):
        keyring.ensure("a")
    assert path.read_bytes() == held


def test_a_keyring_that_goes_away_is_not_taken_for_empty(keyring):
    shutil.rmtree(keyring.folder)
    with pytest.raises(OutsideFailure, match="keyring"):
        keyring.read("a")
    with pytest.raises(BadInput, match="VEEDOR_KEYRING"):
        another(keyring)


def test_a_file_is_no_place_for_a_keyring(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="VEEDOR_KEYRING"):
        Keyring.create(tmp_path / "file")
