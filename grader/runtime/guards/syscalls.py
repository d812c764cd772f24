"""The numbers of the system calls that the filter knows, as `name:x86_64:aarch64`."""

HARMLESS = """
    read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 pwrite64:18:68 close:3:57 lseek:8:62 stat:4:
    fstat:5:80 lstat:6: newfstatat:262:79 statx:332:291 statfs:137:43 fstatfs:138:44 access:21:
    faccessat:269:48 faccessat2:439:439 readlink:89: readlinkat:267:78 getdents:78: getdents64:217:61
    getcwd:79:17 chdir:80:49 fchdir:81:50 mkdir:83: mkdirat:258:34 rmdir:84: unlink:87: unlinkat:263:35
    rename:82: renameat:264:38 renameat2:316:276 symlink:88: symlinkat:266:36 ftruncate:77:46 fsync:74:82
    fdatasync:75:83 umask:95:166 dup:32:23 dup2:33: dup3:292:24 pipe:22: pipe2:293:59

    brk:12:214 mmap:9:222 munmap:11:215 mremap:25:216 mprotect:10:226 madvise:28:233 msync:26:227

    futex:202:98 set_robust_list:273:99 set_tid_address:218:96 rseq:334:293 sched_yield:24:124
    sched_getaffinity:204:123 exit:60:93 exit_group:231:94 rt_sigaction:13:134 rt_sigprocmask:14:135
    rt_sigreturn:15:139 rt_sigpending:127:136 rt_sigsuspend:130:133 rt_sigtimedwait:128:137
    sigaltstack:131:132 restart_syscall:219:128

    clock_gettime:228:113 clock_getres:229:114 gettimeofday:96:169 time:201: times:100:153 getitimer:36:102
    setitimer:38:103 alarm:37: nanosleep:35:101 clock_nanosleep:230:115 pause:34: select:23: pselect6:270:72
    poll:7: ppoll:271:73 epoll_create1:291:20 epoll_ctl:233:21 epoll_wait:232: epoll_pwait:281:22
    sendto:44:206 recvfrom:45:207 getsockname:51:204

    getpid:39:172 gettid:186:178 getppid:110:173 getuid:102:174 geteuid:107:175 getgid:104:176
    getegid:108:177 getgroups:115:158 getrlimit:97:163 getrusage:98:165 getrandom:318:278 getcpu:309:168
    uname:63:160 sysinfo:99:179
"""
"""Files (Landlock says which), memory, threads and signals, time and waiting, and facts about itself."""

SPECIAL = """
    open:2: openat:257:56 clone:56:220 kill:62:129 tgkill:234:131 prlimit64:302:261 fcntl:72:25 ioctl:16:29
    socketpair:53:199 chmod:90: fchmod:91:52 fchmodat:268:53 clone3:435:435
"""

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
"""The kernel's audit code for each, in the order of the columns."""


def numbers(table: str, machine: str) -> dict[str, int]:
    """Of those calls that the machine has."""
    column = 1 + list(ARCHITECTURES).index(machine)
    rows = (entry.split(":") for entry in table.split())
    return {row[0]: int(row[column]) for row in rows if row[column]}
