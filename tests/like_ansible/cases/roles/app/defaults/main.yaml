app_name: default
