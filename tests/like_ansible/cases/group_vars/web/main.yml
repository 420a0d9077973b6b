shade: web
