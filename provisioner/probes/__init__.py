"""Reading a host: each probe is some requests and a pure parser."""
