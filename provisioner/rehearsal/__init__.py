"""Throwaway hosts, for the demo and the tests."""
