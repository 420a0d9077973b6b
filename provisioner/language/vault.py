"""Opens Ansible Vault's format, versions 1.1 and 1.2 (AES-256-CTR with HMAC-SHA-256)."""

import hashlib
import hmac

from provisioner.errors import InputError

MARK = b"$ANSIBLE_VAULT;"


def decrypt(vault: bytes, password: str) -> bytes:
    from cryptography.hazmat.primitives import ciphers, padding

    try:
        header, *body = vault.decode().split()
        salt, signature, content = map(bytes.fromhex, bytes.fromhex("".join(body)).decode().split("\n"))
        if header.split(";")[2] != "AES256":
            raise ValueError
    except (ValueError, IndexError):
        raise InputError("this vault is damaged, or is not in Ansible's AES256 format") from None
    keys = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, 10_000, 80)
    if not hmac.compare_digest(hmac.digest(keys[32:64], content, "sha256"), signature):
        raise InputError("the vault password does not open this vault")
    padded = ciphers.Cipher(ciphers.algorithms.AES(keys[:32]), ciphers.modes.CTR(keys[64:])).decryptor().update(content)
    unpadder = padding.PKCS7(128).unpadder()
    return unpadder.update(padded) + unpadder.finalize()
