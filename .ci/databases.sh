# shellcheck shell=bash
# Starts PostgreSQL and MariaDB on loopback, for the tests in internal/proof. It needs root
# and Debian's postgresql and mariadb-server packages. Source it, then call start_databases
# and, at the end, stop_databases.

postgres_port=${RETRYVET_POSTGRES_PORT:-15432}
mariadb_port=${RETRYVET_MARIADB_PORT:-13306}

# postgres_bin prints the folder of the newest server's programs, which Debian keeps off PATH.
postgres_bin() { printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1; }

as_postgres() { (cd / && runuser -u postgres -- "$(postgres_bin)/$1" "${@:2}"); }

start_postgres() {
	local dir=$database_dir/postgres
	install -d -o postgres "$dir"
	as_postgres initdb -D "$dir/data" --auth=trust --no-sync --no-locale --encoding=UTF8 >"$dir/init.log" || return
	as_postgres pg_ctl -D "$dir/data" -l "$dir/server.log" --wait --silent \
		-o "-p $postgres_port -k $dir -c listen_addresses=127.0.0.1 -c fsync=off" start || return
	export RETRYVET_POSTGRES_DSN="postgres://postgres@127.0.0.1:$postgres_port/postgres?sslmode=disable"
}

start_mariadb() {
	local dir=$database_dir/mariadb
	local options=(--no-defaults --user=mysql --datadir="$dir/data" --skip-name-resolve)
	install -d -o mysql "$dir"
	mariadb-install-db "${options[@]}" --auth-root-authentication-method=normal --skip-test-db >"$dir/init.log" 2>&1 || return
	mariadbd "${options[@]}" --bind-address=127.0.0.1 --port="$mariadb_port" --socket="$dir/socket" >"$dir/server.log" 2>&1 &
	mariadb_pid=$!
	for _ in {1..300}; do
		if mariadb-admin --no-defaults --user=root --socket="$dir/socket" ping >/dev/null 2>&1; then
			export RETRYVET_MARIADB_DSN="root@tcp(127.0.0.1:$mariadb_port)/"
			return 0
		fi
		kill -0 "$mariadb_pid" 2>/dev/null || break
		sleep 0.2
	done
	return 1
}

start_databases() {
	database_dir=$(mktemp -d)
	chmod 755 "$database_dir" # each server runs as its own user
	start_postgres && start_mariadb && return
	tail -n 20 "$database_dir"/*/*.log
	return 1
}

stop_databases() {
	[[ -n ${database_dir:-} ]] || return 0
	if [[ -e $database_dir/postgres/data/postmaster.pid ]]; then
		as_postgres pg_ctl -D "$database_dir/postgres/data" --mode=fast --wait --silent stop || true
	fi
	if [[ -n ${mariadb_pid:-} ]] && kill "$mariadb_pid" 2>/dev/null; then
		wait "$mariadb_pid" || true
	fi
	rm -rf "$database_dir"
	unset database_dir mariadb_pid RETRYVET_POSTGRES_DSN RETRYVET_MARIADB_DSN
}
