"""The servers of a cluster, on this machine and on loopback only, for trying and testing."""
