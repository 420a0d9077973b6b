- hosts: one
  gather_facts: false
  tasks:
    - get_url: {url: "{{ web }}/plain.txt", dest: "{{ out }}/", mode: "0600", checksum: "sha1:{{ (lookup('file', 'plain.txt') + '\n') | hash('sha1') }}"}
    - get_url: {url: "{{ web }}/greet.sh", dest: "{{ out }}/named", force: true, timeout: 5}
    - {get_url: {url: "{{ web }}/plain.txt", dest: "{{ out }}/wrong", checksum: "md5:00000000000000000000000000000000"}, ignore_errors: true}
    - {get_url: {url: "{{ web }}/missing", dest: "{{ out }}/missing"}, ignore_errors: true}
