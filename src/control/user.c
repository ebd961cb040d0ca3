#include "control/user.h"

#include <grp.h>
#include <pwd.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"

Invoker invoker_find(void)
{
    const char *uid_text = getenv("SUDO_UID"), *gid_text = getenv("SUDO_GID");
    long long uid, gid;
    if (geteuid() != 0 || !uid_text || !gid_text ||
        !number_parse(uid_text, 1, UINT32_MAX - 1, &uid) ||
        !number_parse(gid_text, 0, UINT32_MAX - 1, &gid))
        return (Invoker){0};
    return (Invoker){true, (uid_t)uid, (gid_t)gid};
}

bool invoker_become(const Invoker *invoker)
{
    if (!invoker->known)
        return true;
    const struct passwd *account = getpwuid(invoker->uid);
    if (account) {
        setenv("HOME", account->pw_dir, true);
        setenv("USER", account->pw_name, true);
        setenv("LOGNAME", account->pw_name, true);
    }
    return (account ? initgroups(account->pw_name, invoker->gid) : setgroups(0, NULL)) == 0 &&
           setgid(invoker->gid) == 0 && setuid(invoker->uid) == 0;
}
