"""`sgb-html proof`: a page on this computer on which an editor proofreads, and corrects the manifest."""
