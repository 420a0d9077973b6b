- failure: repository-key
  host: server
  given: |
    sudo dpkg --purge cuda-keyring; sudo rm -f /etc/apt/sources.list.d/cuda* /var/lib/apt/lists/*srv_repos*
    put /etc/apt/sources.list.d/lab-cuda.list "deb file:$REPOSITORY /"
  fails: sudo apt-get update
  fixes:
    remove the old key and list, and install its cuda-keyring package, as `provision run onboard` does: |
      sudo rm /etc/apt/sources.list.d/lab-cuda.list
      provision run onboard
      dpkg -s cuda-keyring
- failure: repository-listed-twice
  host: server
  given: |
    sudo ln -sfn $REPOSITORY /srv/nvidia
    put /etc/apt/sources.list.d/lab-new.list 'deb [signed-by=/usr/share/keyrings/cuda-archive-keyring.gpg] file:/srv/nvidia /'
    put /etc/apt/sources.list.d/lab-old.list 'deb [signed-by=/usr/share/keyrings/old.gpg] file:/srv/nvidia /'
  fails: sudo apt-get update
  fixes:
    "`grep -r nvidia /etc/apt/sources.list*`": sudo rm $(grep -r nvidia /etc/apt/sources.list* | grep old.gpg | cut -f1 -d:)
- failure: repository-out-of-step
  host: server
  given: |
    deb lab-tool 1 ''; publish lab-tool.deb; put /etc/apt/sources.list.d/lab.list 'deb [trusted=yes] copy:/srv/lab /'; $APT update
    deb lab-tool 1 '' usr/bin/lab-tool again; publish lab-tool.deb
  fails: $APT install lab-tool
  fixes:
    "`sudo apt clean; sudo apt update`": sudo apt clean; sudo apt update
- failure: packages-overlap
  host: server
  given: |
    deb lab-old 1 '' usr/lib/lab.so old; deb lab-new 1 '' usr/lib/lab.so new; deb lab-driver 1 'Depends: lab-old | lab-new'
    publish lab-new.deb; put /etc/apt/sources.list.d/lab.list 'deb [trusted=yes] file:/srv/lab /'; $APT update
    sudo dpkg -i lab-old.deb lab-driver.deb
  fails: $APT install lab-new
  fixes:
    "`sudo dpkg --remove --force-depends`, run `sudo apt --fix-broken install`": >-
      sudo dpkg --remove --force-depends {1}; sudo apt --fix-broken install -y
- failure: packages-unmet
  host: server
  given: driver 570; sudo apt-mark hold nvidia-open-570 nvidia-kernel-open-dkms
  fails: sudo apt-get install -y nvidia-open-580
  fixes:
    "`provision run onboard -e allow_driver_change=true`": provision run onboard -e allow_driver_change=true
