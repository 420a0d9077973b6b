"""A proxy that signs TLS anew with its own authority, as a company's does. Only it knows where *.example is."""

import contextlib
import datetime
import functools
import http.client
import http.server
import ssl
import threading
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

SITE = "mirror.example"
PEM = serialization.Encoding.PEM


def certificate(name, key, signer):
    subject, issuer = (x509.Name.from_rfc4514_string(f"CN={text}") for text in (name, "Proxy"))
    now, day, is_authority = datetime.datetime.now(datetime.timezone.utc), datetime.timedelta(days=1), key is signer
    made = x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number(), now - day, now + day)
    for extension in (
        x509.BasicConstraints(is_authority, None),
        x509.KeyUsage(True, False, False, False, False, is_authority, False, False, False),
        x509.SubjectAlternativeName([x509.DNSName(SITE)]),
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()),
    ):
        made = made.add_extension(extension, isinstance(extension, x509.BasicConstraints))
    return made.sign(signer, hashes.SHA256()).public_bytes(PEM)


class Handler(http.server.BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_response(200 if self.path == f"{SITE}:443" else 502)
        self.end_headers()
        if self.path == f"{SITE}:443":
            with contextlib.suppress(OSError), self.server.tls.wrap_socket(self.connection, server_side=True) as inner:
                Handler(inner, self.client_address, self.server)

    def do_GET(self):
        with contextlib.closing(http.client.HTTPConnection(self.server.origin)) as origin:
            origin.request(self.command, urlsplit(self.path).path)
            answer = origin.getresponse()
            self.send_response(answer.status)
            for name in ("Content-Type", "Content-Length", "Location"):
                self.send_header(name, answer.getheader(name)) if answer.getheader(name) else None
            self.end_headers()
            self.wfile.write(answer.read())

    do_HEAD = do_GET

    def log_message(self, *_):
        """Quiet."""


@contextlib.contextmanager
def signing_proxy(folder, origin):
    """Yields its URL and its authority's file. https://mirror.example is then the web server at `origin`."""
    authority, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    (folder / "authority.pem").write_bytes(certificate("Proxy", authority, authority))
    private = functools.partial(key.private_bytes, PEM, serialization.PrivateFormat.PKCS8)
    (folder / "site.pem").write_bytes(certificate(SITE, key, authority) + private(serialization.NoEncryption()))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.origin, server.tls = urlsplit(origin).netloc, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        server.tls.load_cert_chain(folder / "site.pem")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", folder / "authority.pem"
        server.shutdown()
