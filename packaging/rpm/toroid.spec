# Packs the relocatable archive. With the archive among rpmbuild's sources:
#   rpmbuild -bb --define 'toroid_version VERSION' toroid.spec

# The archive is ready to run, so nothing in it is stripped or rewritten.
%global __os_install_post %{nil}
%global debug_package %{nil}
%global _build_id_links none
# Every release of rpm reads this.
%global _binary_payload w6.gzdio
%global home /opt/toroid

Name:           toroid
Version:        %{toroid_version}
Release:        1
Summary:        Desktop workbench for Slurm-style clusters
License:        GPL-3.0-only
Source0:        toroid-%{version}-%{_target_cpu}.tar.gz

# The libraries are Toroid's own, and must not be offered to other packages.
AutoReqProv:    no
Requires:       libc.so.6(GLIBC_2.28)(64bit)
Requires:       tzdata
Suggests:       openssh-clients

%description
Toroid emulates a cluster from its slurm.conf and schedules jobs on it. It
keeps the whole history in one file, rewinds to any moment, and forks it to
show what a change would do. It also runs jobs on this computer, and
administers and records real Slurm clusters.

This package has the window, toroid, and the command line, toroidctl, with
their own copy of Qt. The licences of the libraries are in
%{home}/share/doc/toroid/licences.

%prep
%setup -q -n toroid-%{version}-%{_target_cpu}

%install
mkdir -p %{buildroot}%{home}
cp -a . %{buildroot}%{home}
# Shells, desktops, man and systemd look under /usr.
find bin/toroid* lib/systemd share/applications share/bash-completion share/icons share/man share/metainfo share/mime \
    -type f | while read -r file; do
    mkdir -p "%{buildroot}/usr/$(dirname "$file")"
    ln -sr "%{buildroot}%{home}/$file" "%{buildroot}/usr/$file"
    echo "/usr/$file"
done >../links

%files -f ../links
%{home}
