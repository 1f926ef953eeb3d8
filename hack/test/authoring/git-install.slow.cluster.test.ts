import { expect } from 'chai';
import { ROOT } from '../../pack/workspace.ts';
import { behavesAsInstalled } from '../support/installed-command.ts';
import { User } from '../support/user.ts';

describe('the command, installed from a git URL', function () {
  // npm builds it from nothing.
  this.timeout(600_000);
  let user: User;

  before(async () => {
    user = new User();
    // A repository of its own, so that changes which are not committed are tested too.
    await user.run(
      `git init --quiet --bare repository
      git=(git --git-dir=repository --work-tree="$ROOT" -c user.name=test -c user.email=test@example.com)
      "\${git[@]}" add --all
      "\${git[@]}" commit --quiet --no-verify --no-gpg-sign --message=snapshot
      npm install --global "git+file://$PWD/repository"
      rm -rf repository`,
      { ROOT },
    );
  });
  after(() => user.leave());

  behavesAsInstalled(() => user);

  it('has the libraries for a new plugin', async () => {
    const listing = await user.run(
      'coxswain new-plugin new --kind Sweep --group example.com && ls -A new new/vendor',
    );
    expect(listing).to.include('.gitignore').and.include('coxswain-sdk-').and.include('coxswain-testkit-');
  });
});
