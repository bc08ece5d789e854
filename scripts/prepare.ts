// npm runs this after it installs the checkout, and before it packs the CLI or installs it from git.
import { writeNotices } from './notices';
import { build } from './project';

build();
writeNotices();
