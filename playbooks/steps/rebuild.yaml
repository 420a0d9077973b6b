# One package that an earlier run built, and that is damaged or for another torch. `build` is one of stack.rebuilds.
- name: tools for {{ build.package }}
  cuda_toolkit:
    toolkit: "{{ build.tools.toolkit }}"
    compiler: "{{ build.tools.compiler }}"
    gcc: "{{ build.tools.gcc }}"
  when: build.tools is not none
- name: rebuild apex
  apex:
    repo: "{{ build.repo }}"
    ref: "{{ build.ref }}"
    chosen_ref: "{{ build.ref }}" # so it stays at the commit that was built
    extensions: "{{ build.flags }}"
    amp: false
    arch_list: "{{ build.arch_list }}"
    max_jobs: "{{ build.max_jobs }}"
  when: build.recipe == "apex"
- name: rebuild {{ build.package }}
  extension:
    repo: "{{ build.repo }}"
    ref: auto
    modules: []
    flags: "{{ build.flags }}"
    arch_list: "{{ build.arch_list }}"
    max_jobs: "{{ build.max_jobs }}"
  when: build.recipe == "extension"
