import sys

from stepclust.cli.main import main

sys.exit(main())
