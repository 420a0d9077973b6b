"""Turn GPU servers into working PyTorch machines. The public Python is `provisioner.api` and `.tasks.base`."""
