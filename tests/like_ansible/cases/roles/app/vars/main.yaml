app_mode: "0640"
