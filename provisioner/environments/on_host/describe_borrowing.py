"""Which libraries a prefix's binaries load from other prefixes. Suits Python 3.5."""

import json
import sys

from provisioner.environments.on_host.linked_libraries import borrowed_by

print("\n" + sys.argv[2] + json.dumps(borrowed_by(**json.loads(sys.argv[1]))))
