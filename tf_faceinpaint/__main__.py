import sys

from tf_faceinpaint.cli.main import main

sys.exit(main())
