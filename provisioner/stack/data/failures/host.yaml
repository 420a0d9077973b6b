# The host and its network
- name: pip-out-of-memory
  kind_of: out-of-memory
  sign: '(?:Downloading|Collecting|[kMG]B/s|Installing collected).*Killed|^\s*(?:Killed|MemoryError)$|(?:Errno 12\]|OSError\(12,) .?Cannot allocate memory'
  also: '(?:Downloading|Collecting|Installing collected packages:) .*torch'
  unless: 'Building wheel|running build|nvcc|ninja'
  shows: "Collecting torch\nKilled"
  cause: pip ran out of memory while it held a large wheel for its cache.
  fix: Pass --no-cache-dir, or upgrade pip, or add swap. Set TMPDIR to a disk if /tmp is in memory.
  local: true
- name: out-of-memory
  sign: 'Killed signal terminated|internal compiler error: Killed|died due to signal 9|^\s*Killed\s*$|virtual memory exhausted|out of memory allocating|terminated with signal 9|^\s*MemoryError|oom[-_]kill|LLVM ERROR: out of memory|[Cc]atastrophic error: out of memory|FAILED: \[code=137\]|exit code:? (?:137|-9)\b|: Killed$'
  shows: "c++: fatal error: Killed signal terminated program cc1plus"
  cause: A compiler was killed, or refused, for lack of memory.
  fix: Run fewer at once with -e max_jobs=1, by hand MAX_JOBS. Or add swap, or compile on a like host with -e build_on=HOST.
  weigh: memory
  local: true
- name: disk-full
  sign: No space left on device|Errno (?:28|122)\]|Disk quota exceeded|NoSpaceLeftError|Internal error. writing file|error writing to /|(?:can't|cannot|Could not|failed to) write (?:\d+ bytes|output file)|IO failure on output stream
  unless: /dev/shm|shared memory|NCCL WARN Call to posix_fallocate
  shows: "OSError: [Errno 28] No space left on device"
  cause: The disk is full, or the account's quota is used up. Often it is a small /tmp, where pip and nvcc put their files, or a cache in the home.
  fix: Free some space, or name a larger disk with -e build_dir=PATH and -e conda_prefix=PATH, and for the caches with XDG_CACHE_HOME in the host's login. By hand, set TMPDIR and PIP_CACHE_DIR to one.
  weigh: memory
  local: true
- name: noexec
  sign: failed to map segment from shared object
  shows: "conda.exe: error while loading shared libraries: libz.so.1: failed to map segment from shared object"
  cause: A library lies on a file system that is mounted noexec, most often /tmp, or `ulimit -v` leaves no room to map it.
  fix: Set TMPDIR to a folder in the home. For a large library, raise that limit, or leave the login node.
  local: true
- name: cross-device-link
  sign: Invalid cross-device link
  unless: Failed to hardlink
  shows: "error: [Errno 18] Invalid cross-device link: 'flash_attn.whl' -> '/home/user/.cache/pip/wheels/flash_attn.whl'"
  cause: The build renames a file from one file system to another, as from /tmp to pip's cache.
  fix: Set TMPDIR to a folder on the disk of pip's cache, and pass --no-cache-dir. Or install the wheel that it downloads by its URL.
- name: not-writable
  sign: "NotWritableError|NoWritable\\w+Error|\\[Errno (?:13|30)\\] (?:Permission denied|Read-only file system)|could not create '[^']+': (?:Permission denied|Read-only)|Permission denied \\(os error 13\\)"
  shows: "EnvironmentNotWritableError: The current user does not have write permissions to the target environment."
  rank: general
  cause: This account may not write to, or run, that path. Often it is a shared conda, or something was once made with sudo.
  fix: Use an environment and caches of your own, with -e conda_prefix=PATH, or give those files back to their account.
  local: true
- name: certificate
  sign: CERTIFICATE_VERIFY_FAILED|certificate verify failed|unable to get local issuer certificate|self.signed certificate|server certificate verification failed|SSL certificate problem|CondaSSLError|invalid peer certificate
  shows: "SSLError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed"
  cause: The server's certificate is not trusted, as happens behind a proxy that signs with its own authority.
  fix: Name that authority's PEM file on the host with -e ca_bundle=PATH. By hand, set SSL_CERT_FILE, PIP_CERT and conda's ssl_verify to it.
  local: true
- name: wheel-download-by-setup
  sign: 'error: (?:<urlopen error|Remote end closed|.*(?:Connection reset|timed out|retrieval incomplete))'
  also: Guessing wheel URL
  shows: "Guessing wheel URL:  https://github.com/OWNER/PROJECT/releases/download/v1/project.whl\nerror: <urlopen error [Errno 110] Connection timed out>"
  cause: setup.py downloads a prebuilt wheel from GitHub, and the connection failed.
  fix: Try again, or install that wheel from a copy. Or set the project's switch that compiles it, such as CAUSAL_CONV1D_FORCE_BUILD=TRUE, as {rebuild} does for a package with a recipe.
  local: true
- name: no-network
  sign: Could not resolve (?:host|proxy)|Temporary failure in name resolution|Name or service not known|Failed to connect to|Failed to establish a new connection|HTTP 000 CONNECTION FAILED|Network is unreachable|ProxyError|dns error
  unless: CERTIFICATE_VERIFY_FAILED|certificate verify failed|unable to get local issuer certificate|self.signed certificate
  shows: "CondaHTTPError: HTTP 000 CONNECTION FAILED for url"
  cause: The host can't reach the server, or its proxy.
  fix: Name a proxy with -e proxy=URL, or a mirror. A host with no internet can use -e fetch_on=controller.
  local: true
- name: download-broken
  sign: 'Read timed out|ReadTimeoutError|network timeout|operation timed out|IncompleteRead|Connection broken|ConnectionResetError|Remote end closed connection|incomplete-download|early EOF|RPC failed; curl|GnuTLS recv error|Timeout was reached|DECRYPTION_FAILED_OR_BAD_RECORD_MAC'
  unless: 'c10d|TCPStore|NCCL'
  shows: "ReadTimeoutError: HTTPSConnectionPool(host='pypi.example', port=443): Read timed out."
  cause: A download stalled or broke off. torch's wheels are gigabytes.
  fix: Try again, with a longer time-out (pip's --timeout, UV_HTTP_TIMEOUT, conda's remote_read_timeout_secs), or use a nearer mirror.
  local: true
- name: git-ownership
  sign: detected dubious ownership in repository
  shows: "fatal: detected dubious ownership in repository at '/workspace/apex'"
  cause: The checkout belongs to another account, so git refuses to work in it.
  fix: Build as its owner, or run `git config --global --add safe.directory PATH`.
  local: true
- name: git-login
  sign: Permission denied \(publickey|could not read (?:Username|Password) for|Host key verification failed|unauthenticated git protocol
  shows: "git@git.example: Permission denied (publickey)."
  cause: The git server wants a login that the host does not have, or no longer serves git:// URLs.
  fix: Use the source's https URL, or turn on ForwardAgent for this host.
  local: true
