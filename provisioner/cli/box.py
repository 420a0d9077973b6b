from typing import Annotated

import typer

from provisioner.cli import options


def box(
    provider: Annotated[str, typer.Argument(metavar="virtualbox|libvirt", help="Vagrant's provider.")],
    site: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="PROVISION_IMAGE_SITE", help="A mirror of Ubuntu's folder of images."),
    ] = None,
) -> None:
    """Make the default Vagrant box from Ubuntu's cloud image, once, and print its path. The Vagrantfile runs this.

    Example: provision box libvirt
    """
    from provisioner.api.commands.box import box as box_file

    options.show(str(box_file(provider, site=site)))
