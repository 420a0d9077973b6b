site: from all
shade: all
