shade: two
