family: other
