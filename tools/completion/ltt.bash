# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Completion for ltt(1), loaded by bash-completion. Commands and options come
# from ltt's --help, where the word after an option tells what its value is.
# The helpers use the variables of _ltt.

# Offers the lines of stdin that begin with the current word. Programs choose the
# names of their events, so only plain ones pass, and none goes through compgen -W,
# which would expand it.
_ltt_offer()
{
	local word typed=${cur#[\'\"]}

	while IFS= read -r word; do
		[[ $word != "$typed"* || $word = *[^[:alnum:]_.,:-]* ]] || COMPREPLY+=("$word")
	done
	# Readline breaks words at a colon, except within quotes.
	[[ $typed != "$cur" ]] || __ltrim_colon_completions "$cur"
}

_ltt_offer_words()
{
	_ltt_offer < <(printf '%s\n' "$@")
}

_ltt_run()
{
	"${words[0]/#\~\//$HOME/}" "$@" 2>/dev/null
}

_ltt_commands()
{
	_ltt_run --help | sed -n 's/^  \([a-z]*\)   *[a-z].*/\1/p'
}

# Fills takes[OPTION] with the name of its value, or with nothing.
_ltt_read_options()
{
	local line pattern='^  (-[a-z], |    )(--[a-z-]+)( ([A-Z,]+))?'

	takes=([-h]='' [--help]='')
	while IFS= read -r line; do
		if [[ $line =~ $pattern ]]; then
			takes[${BASH_REMATCH[2]}]=${BASH_REMATCH[4]}
			[[ ${BASH_REMATCH[1]} != -* ]] || takes[${BASH_REMATCH[1]%, }]=${BASH_REMATCH[4]}
		elif [[ $line =~ ^Usage:\ ltt\ [a-z]+\ (--[a-z-]+) ]]; then
			takes[${BASH_REMATCH[1]}]=''
		fi
	done < <(_ltt_run "$command" --help)
}

# Fills operands with the indexes of the words that are no option and no value, and pid.
_ltt_read_line()
{
	local i word options=true

	for ((i = 2; i < ${#words[@]}; i++)); do
		word=${words[i]}
		if ! $options || [[ $word != -* ]]; then
			operands+=("$i")
			[[ $command != record && $command != tail ]] || options=false
		elif [[ $word = -- && $i -ne $cword ]]; then
			options=false
		elif [[ $word = --pid=* ]]; then
			pid=${word#*=}
		elif [[ ${takes[$word]-} ]]; then
			((i++))
			[[ ${takes[$word]} != PID ]] || pid=${words[i]-}
		fi
	done
}

# The events at the start of the traces on the line: all of a large one would take too long.
_ltt_recorded_events()
{
	local i folders=()

	for i in "${operands[@]}"; do
		folders+=("${words[i]/#\~\//$HOME/}")
	done
	_ltt_run print --json "${folders[@]}" | head -n 20000 |
		LC_ALL=C grep -o '"facility":"[^"]*","event":"[^"]*"' | cut -d '"' -f 4,8 | tr '"' :
}

# The events of the COMMAND or the process on the line, or else of the system
_ltt_live_events()
{
	if [[ $pid ]]; then
		_ltt_run list -p "$pid"
	elif [[ $command != start && $command != set && ${operands[0]-} ]]; then
		_ltt_run list "$(type -P -- "${words[operands[0]]/#\~\//$HOME/}")"
	else
		_ltt_run list
	fi | cut -d ' ' -f 1
}

_ltt_events()
{
	case $command in
	print | spans | stats | diff | report | export) _ltt_recorded_events ;;
	*) _ltt_live_events ;;
	esac | sort -u
}

# Completes the last item of a list with commas, from the lines of stdin.
_ltt_offer_in_list()
{
	local before='' item typed=${cur#[\'\"]}

	[[ $typed != *,* ]] || before=${typed%,*},
	_ltt_offer < <(while IFS= read -r item; do printf '%s\n' "$before$item"; done)
}

_ltt_event_list()
{
	_ltt_offer_in_list < <(_ltt_events)
}

_ltt_span()
{
	[[ $cur = *,*,* ]] || _ltt_event_list
	[[ $cur = *,* ]] || compopt -o nospace 2>/dev/null
}

# _ltt_value NAME
_ltt_value()
{
	case $1 in
	DIR | PATH) _filedir -d ;;
	FILE) _filedir ;;
	GLOB) _ltt_event_list ;;
	BEGIN,END*) _ltt_span ;;
	PID) _pids ;;
	NAME) _ltt_offer < <(systemctl list-unit-files --no-legend --type service 2>/dev/null | cut -d ' ' -f 1) ;;
	USER) _ltt_offer < <(compgen -u) ;;
	LEVEL) _ltt_offer_words emerg alert crit err warning notice info debug ;;
	LIST) _ltt_offer_in_list < <(printf '%s\n' malloc mutex functions) ;;
	MODE) _ltt_offer_words discard block overwrite ;;
	STYLE) _ltt_offer_words wall date relative delta ;;
	WHEN) _ltt_offer_words always never auto ;;
	esac
}

_ltt_operand()
{
	case $command in
	set | snapshot | stop | watch)
		# Only one's own traces go by name.
		_ltt_offer < <(_ltt_run status |
			awk -v uid=$EUID 'NR > 1 { print $2 == "-" || $3 != uid ? $1 : $2 }')
		;;
	convert | print | spans | stats | diff | report | export) _filedir -d ;;
	list | doctor) _filedir ;;
	esac
}

# Hands the line from word $1 on to that command's own completion. Unlike words,
# COMP_WORDS is also split at ':' and '=', so the place is found by counting characters.
_ltt_traced_command()
{
	local before i=0

	printf -v before %s "${words[@]:0:$1}"
	while [[ $before ]]; do
		before=${before:${#COMP_WORDS[i]}}
		((i++))
	done
	_command_offset "$i"
}

_ltt()
{
	local cur prev words cword split command pid='' operands=()
	local -A takes

	_init_completion -s -n : || return
	command=${words[1]}
	if [[ $cword -eq 1 && $cur = -* ]]; then
		_ltt_offer_words --help --version
		return
	elif [[ $cword -eq 1 || ($cword -eq 2 && $command = help) ]]; then
		_ltt_offer < <(_ltt_commands)
		return
	fi

	_ltt_read_options
	_ltt_read_line
	if [[ ($command = record || $command = tail) && ${operands[0]-} && ${operands[0]} -le $cword ]]; then
		_ltt_traced_command "${operands[0]}"
	elif [[ $prev = -* && ${takes[$prev]-} ]]; then
		_ltt_value "${takes[$prev]}"
	elif [[ $cur = -* ]]; then
		_ltt_offer_words "${!takes[@]}"
	elif [[ $split != true ]]; then
		_ltt_operand
	fi
}

complete -F _ltt ltt
