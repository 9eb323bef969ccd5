#!/bin/bash
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"
# shellcheck source=selftests/install/complete.sh
. "$LTT_SRC/selftests/install/complete.sh"

cp "$LTT_BUILD/examples/checksum" .
cp -R "$LTT_SRC/selftests/cli/format-1/ctf" ltt-trace
mkdir cache

check_offers 'ltt st' 'start stats status stop'
check_offers 'ltt help e' 'emit export'
check_offers 'ltt --v' '--version'
check_offers 'ltt record --c' '--cgroup'
check_offers 'ltt record --mode ' 'block discard overwrite'
check_offers 'ltt record --mode=o' 'overwrite'
check_offers 'ltt record --with m' 'malloc mutex'
check_offers 'ltt tail --with=malloc,f' 'malloc,functions'
check_offers 'ltt emit -l e' 'emerg err'
check_offers 'ltt print --time d' 'date delta'
check_offers 'ltt stats --color a' 'always auto'
check_offers 'ltt tail -u roo' 'root'
check_offers 'ltt record --buffer ' ''
check_offers 'ltt record -o c' 'cache'
check_offers 'ltt export -o c' 'cache checksum'
check_offers 'ltt list c' 'cache checksum'
check_offers 'ltt print --json c' 'cache'
check_offers 'ltt nonsense --e' ''

check_offers 'ltt record -e scan@ -- ./checksum' 'scan:found scan:walk_begin scan:walk_end'
check_offers 'ltt tail -x scan:w@ ./checksum' 'walk_begin walk_end'
check_offers 'ltt record --event=file:s@ -- ./checksum' 'summed'
check_offers 'ltt record -e scan:found,file:s@ -- ./checksum' 'summed'
check_offers "ltt record -e 'po@ -- ./checksum" 'pool:printf pool:worker_done'

check_offers 'ltt record -- sha256s' 'sha256sum'
check_offers 'ltt record -e a:b --mode=block -- ltt emit --l' '--level'
check_offers 'ltt record -- ltt pr' 'print'
check_offers 'ltt record -- ls --recu' '--recursive'

event=$(ltt print --json | sed -n '1s/.*"facility":"\([^"]*\)","event":"\([^"]*\)".*/\1:\2/p')
check_match "print completes the default trace's events" "(^| )$event( |$)" "$(offers 'ltt print -e ')"
mv ltt-trace other
check_match "and a named one's" "(^| )$event( |$)" "$(offers 'ltt export other -x ')"
check_match "--span completes its second event" "(^| )$event( |$)" \
	"$(offers 'ltt stats other --span a,' | sed 's/a,//g')"
check_offers 'ltt print -e ' ''

# A program may give its events any name.
# shellcheck disable=SC2016
sed -i 's/net:slow/net:$(touch${IFS}run)/' other/metadata
check_match 'a trace has a name with shell code in it' 'net:.*touch' "$(ltt print other)"
check_offers 'ltt print other -e net' 'net:sent'
check 'the code is not run' test ! -e run
tap_done
