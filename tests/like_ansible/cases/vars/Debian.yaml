family: debian
derived: "{{ family }}-like"
