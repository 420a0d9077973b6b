"""Writes Ansible Vault's format, for secrets that a test makes up."""

import hashlib
import hmac
import textwrap

from cryptography.hazmat.primitives import ciphers, padding

from support.lab import write

PASSWORD = "open-sesame"


def encrypted(text):
    salt, padder = hashlib.sha256(text.encode()).digest(), padding.PKCS7(128).padder()
    keys = hashlib.pbkdf2_hmac("sha256", PASSWORD.encode(), salt, 10_000, 80)
    cipher = ciphers.Cipher(ciphers.algorithms.AES(keys[:32]), ciphers.modes.CTR(keys[64:]))
    content = cipher.encryptor().update(padder.update(text.encode()) + padder.finalize())
    body = "\n".join(part.hex() for part in (salt, hmac.digest(keys[32:64], content, "sha256"), content))
    return "\n".join(["$ANSIBLE_VAULT;1.1;AES256", *textwrap.wrap(body.encode().hex(), 80), ""])


def vault_flags(lab, **values):
    """The flags that give a run these variables as `!vault` values."""
    entries = [f"{name}: !vault |\n{textwrap.indent(encrypted(value), '  ')}" for name, value in values.items()]
    file = write(lab.folder / "secrets.yaml", "".join(entries) or "{}")
    return "--vault-password-file", write(lab.folder / "password", PASSWORD), "-e", f"@{file}"
