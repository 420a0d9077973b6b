"""`make bench`: the same work by provision and by its peers, in turns, on loopback hosts."""
