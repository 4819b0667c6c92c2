"""A certificate authority for one test."""

import ssl

import trustme


class Authority:
    def __init__(self, folder):
        self._ca = trustme.CA()
        self.bundle, self.client_cert = folder / "ca.pem", folder / "client.pem"
        self._ca.cert_pem.write_to_path(self.bundle)
        self._ca.issue_cert("crawler.test").private_key_and_cert_chain_pem.write_to_path(self.client_cert)

    def server(self, name="127.0.0.1", *, wants_certificate=False):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._ca.issue_cert(name).configure_cert(context)
        if wants_certificate:
            self._ca.configure_trust(context)
            context.verify_mode = ssl.CERT_REQUIRED
        return context
