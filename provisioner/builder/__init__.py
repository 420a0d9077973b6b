"""From a source to an installed wheel: fingerprint, build job, install."""
