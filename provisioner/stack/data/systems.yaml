# The systems that onboard.yaml supports, each under the name of NVIDIA's repository for it. Checked 2026-12.
# Debian 12's own packages were installed; the rest is from NVIDIA's and Ubuntu's documents, and not tried.
#
# own     the driver branches in the system's own archive
# nvidia  the oldest and newest in NVIDIA's repository
- {name: ubuntu2004, own: [470, 535, 550, 570], nvidia: [470, 570]}
- {name: ubuntu2204, own: [470, 535, 550, 570, 580], nvidia: [535, 595]}
- {name: ubuntu2404, own: [535, 550, 570, 580], nvidia: [550, 595]}
- {name: debian11, own: [470], nvidia: [470, 550]}
- {name: debian12, own: [470, 535], nvidia: [550, 595]}
- {name: debian13, own: [550], nvidia: [590, 595]}
- {name: rhel8, nvidia: [470, 595]}
- {name: rhel9, nvidia: [535, 595]}
- {name: rhel10, nvidia: [580, 595]}
