class HeadStart: pass
